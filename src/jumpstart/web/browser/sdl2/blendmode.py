"""Whether what is drawn lets the picture behind it show through."""

SDL_BLENDMODE_NONE = 0
SDL_BLENDMODE_BLEND = 1
