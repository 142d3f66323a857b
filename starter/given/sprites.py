"""Drawing a picture, and making it move."""

import sdl2
import sdl2.ext

from given.basic2d import Point2d
from given.images import Picture


class Sprite(Picture):
    """A picture from the resources folder, or a strip: several `frames` side by side."""

    def __init__(self, resources: sdl2.ext.Resources, name: str, frames: int = 1) -> None:
        super().__init__(resources, name)
        if frames < 1:
            raise ValueError(f"A Sprite needs at least 1 frame, but frames is {frames}.")
        self.frames = frames

    def render(
        self,
        renderer: sdl2.ext.Renderer,
        pos: Point2d,
        camera: Point2d | None = None,
        frame: int = 0,
        mirrored: bool = False,
        scale: float | tuple[float, float] = 1,
        opacity: float = 1,
        angle: float = 0,
    ) -> None:
        """Draw it with its centre at `pos`: in the world if you give a camera, else on the screen.

        frame:    counts from 0. After the last one comes the first again.
        mirrored: True swaps left and right.
        scale:    2 is twice the size. A pair such as (1.2, 0.8) makes it wide and flat.
        opacity:  1 is solid, and 0 is invisible.
        angle:    degrees, clockwise.
        """
        texture = self.texture(renderer)
        width, height = texture.size[0] // self.frames, texture.size[1]
        source = (int(frame) % self.frames * width, 0, width, height)

        x, y = pos
        if camera is not None:
            x, y = x - camera.x, y - camera.y
        across, down = (scale, scale) if isinstance(scale, int | float) else scale
        width, height = round(width * across), round(height * down)
        if width <= 0 or height <= 0 or opacity <= 0:
            return
        place = (round(x - width / 2), round(y - height / 2), width, height)

        flip = sdl2.SDL_FLIP_HORIZONTAL if mirrored else sdl2.SDL_FLIP_NONE
        sdl2.render.SDL_SetTextureAlphaMod(texture.tx, round(255 * min(opacity, 1)))
        renderer.copy(texture, source, place, angle=angle, flip=flip)


class Animation:
    """Knows which frame to show. It counts updates, so it is as quick on every computer."""

    def __init__(self, frames: int, updates_per_frame: int, loop: bool = True) -> None:
        if frames < 1 or updates_per_frame <= 0:
            raise ValueError("An Animation needs at least 1 frame, and 1 update for each frame.")
        self.frames = frames
        self.updates_per_frame = updates_per_frame
        self.loop = loop
        self.updates = 0

    def update(self) -> None:
        """Call this once in every update."""
        self.updates += 1

    def restart(self) -> None:
        self.updates = 0

    @property
    def frame(self) -> int:
        """The frame to show now, from 0. One that does not loop stays on its last."""
        if self.finished:
            return self.frames - 1
        return int(self.updates // self.updates_per_frame) % self.frames

    @property
    def finished(self) -> bool:
        """Has every frame had its turn? One that loops never finishes."""
        return not self.loop and self.updates >= self.frames * self.updates_per_frame
