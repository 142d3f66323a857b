"""Files: reading text, listing folders and zips, and writing so that nothing is half done."""

from jumpstart.files.writing import write_atomically

__all__ = ["write_atomically"]
