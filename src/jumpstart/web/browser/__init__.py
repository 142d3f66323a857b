"""All that runs in an exported page.

sdl2/ stands in for PySDL2, and is the one source of what a page can carry: a name, a member or an
argument that is not there is not carried. Its imports are relative, so on a desktop it can be read
as `jumpstart.web.browser.sdl2` beside the real one. templates/ has the page and its scripts.
"""
