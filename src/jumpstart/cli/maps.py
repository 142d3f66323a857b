"""map new, map convert, map check and map preview."""

from collections.abc import Callable
from pathlib import Path

from jumpstart.cli.arguments import Args, Commands, Parser, add_command, add_dir
from jumpstart.display.invocation import command, short_path
from jumpstart.display.text import say
from jumpstart.errors import UserError


def register(commands: Commands) -> None:
    group = commands.add_parser("map", help="make a map of your own", description="Make a map.")
    actions = group.add_subparsers(title="commands", metavar="COMMAND")
    group.set_defaults(run=lambda _: _help(group))

    parser = add_command(actions, "new", new, "begin a map in your game's maps folder")
    parser.add_argument("name", nargs="?", default="my-map", metavar="NAME", help="default: my-map")
    parser.add_argument("--tiled", action="store_true", help="draw it in Tiled, not as a sketch")
    add_dir(parser)

    parser = add_command(actions, "convert", convert, "turn a sketch or a Tiled map into a map")
    _add_drawing(parser, ".map")

    parser = add_command(actions, "check", check, "look for mistakes, then for a route")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print the result for a program")
    parser.add_argument("--quest", metavar="NAME", help="read it as a level of that side quest")

    parser = add_command(actions, "preview", preview, "draw a picture of a whole map")
    _add_drawing(parser, ".png")
    parser.add_argument("--route", action="store_true", help="draw the run that sets the medals")


def _help(parser: Parser) -> int:
    parser.print_help()
    return 0


def _add_drawing(parser: Parser, suffix: str) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("-o", "--out", type=Path, metavar="FILE", help=f"default: NAME{suffix}")
    parser.add_argument("--force", action="store_true", help="replace a file of that name")
    parser.add_argument(
        "--layer",
        action="append",
        default=[],
        metavar="NAME",
        help="a solid layer of a Tiled map (give it once for each)",
    )


def new(args: Args) -> int:
    from jumpstart import workspace
    from jumpstart.maps.convert import begin_map

    path = short_path(begin_map(workspace.find(args.dir).folder / "maps", args.name, args.tiled))
    how = "Tiled" if args.tiled else "your editor: # is ground, S start, F finish and P the player"
    say(f"Open {path} in {how}.", f"When you have saved it, run: {_map_command('convert', path)}")
    return 0


def convert(args: Args) -> int:
    from jumpstart.files import write_atomically
    from jumpstart.maps.check import describe_things, missing_gates
    from jumpstart.maps.convert import kind_of, read_drawing
    from jumpstart.rules.mapfile import format_map, read_map_text, things_file, write_things

    tilemap = read_drawing(args.file, args.layer)
    kind = kind_of(args.file, read_map_text(args.file))
    # Rows of numbers lose nothing by being tidied where they are. A drawing would.
    in_place = args.force and not args.out and args.file.suffix == ".map" and kind == "map"
    out = args.file if in_place else _destination(args, ".map")
    things = things_file(out)
    if things.resolve() in (out.resolve(), args.file.resolve()):
        raise UserError(f"{things} is the name for the map's list of things. Choose another name.")
    # A Tiled map has no letters, so a list beside it was written by hand.
    listed_already = kind == "map" and things.resolve() == things_file(args.file).resolve()
    sets_things = kind != "Tiled map" and not listed_already
    replaces_things = sets_things and things.exists()
    if replaces_things and not args.force:
        raise UserError(
            f"{things} already exists. Add --force to replace it, or choose with --out."
        )
    if sets_things:
        write_things(out, tilemap)
    write_atomically(out, format_map(tilemap))
    say(f"Saved {out}, {tilemap.width} tiles wide and {tilemap.height} high.")
    if tilemap.things:
        say(f"Its things are in {things}. Keep the two files together.")
        say(*describe_things(tilemap))
    elif replaces_things:
        say(f"It has no things now, so {things} is gone.")
    say(*missing_gates(tilemap), f"Next, run: {_map_command('check', out)}")
    return 0


def check(args: Args) -> int:
    import json

    try:
        return _check_quest_level(args) if args.quest else _check_map(args)
    except UserError as error:
        if args.json:
            from jumpstart.maps.check import unreadable_record

            print(json.dumps(unreadable_record(str(error))))
        raise


def _check_map(args: Args) -> int:
    from jumpstart.maps.check import check_map
    from jumpstart.maps.convert import kind_of
    from jumpstart.rules.mapfile import read_map_text

    if (kind := kind_of(args.file, read_map_text(args.file))) != "map":
        raise UserError(f"{args.file} is a {kind}. First run: {_map_command('convert', args.file)}")
    report = check_map(args.file)
    say(report.to_json() if args.json else report.to_text())
    if report.passed and not args.json:
        say(f"To race on it, run: {command('race', str(args.file))}")
    return 0 if report.passed else 1


def _check_quest_level(args: Args) -> int:
    import json

    from jumpstart.course.objectives import find_quest
    from jumpstart.workspace.launch import check_level

    quest = find_quest(args.quest)
    facts = check_level(quest, args.file)
    if args.json:
        print(json.dumps(facts, indent=2))
    else:
        say(f"{args.file} can be read. No route is searched for, so try it yourself.")
        for name, value in facts.items():
            shown = ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
            say(f"  {name.replace('_', ' ')}: {shown}")
        say(f"To play it, run: {command('play', quest.name, '--map', str(args.file))}")
    return 0


def preview(args: Args) -> int:
    from jumpstart.maps.convert import read_drawing
    from jumpstart.maps.preview import draw_map, is_ours, save_picture
    from jumpstart.race.tracks import author_run_of
    from jumpstart.race.verification import replay

    tilemap = read_drawing(args.file, args.layer)
    run = author_run_of(args.file, tilemap) if args.route else None
    if args.route and not run:
        raise UserError(f"This map has no run yet. First run: {_map_command('check', args.file)}")
    out = _destination(args, ".png", is_ours)
    save_picture(draw_map(tilemap, replay(run, tilemap).path if run else ()), out)
    say(f"Saved {out}")
    return 0


def _destination(args: Args, suffix: str, is_ours: Callable[[Path], bool] | None = None) -> Path:
    out: Path = args.out or args.file.with_suffix(suffix)
    if out.is_dir():
        raise UserError(f"{out} is a folder. Give --out a file's name, such as my-map{suffix}.")
    if out.exists() and out.samefile(args.file):
        raise UserError(f"That would replace {args.file} itself. Choose another name with --out.")
    if out.exists() and not (args.force or (is_ours and is_ours(out))):
        raise UserError(f"{out} already exists. Add --force to replace it, or choose with --out.")
    return out


def _map_command(action: str, path: Path | str) -> str:
    return command("map", action, str(path))
