"""race, verify, board and share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.cli.arguments import Args, Commands, add_command, add_dir, open_workspace
from jumpstart.display.text import counted, printable, say
from jumpstart.errors import ToolError, UserError

if TYPE_CHECKING:
    from jumpstart.race.runs import Run
    from jumpstart.race.tracks import Track
    from jumpstart.workspace import Workspace


def register(commands: Commands) -> None:
    parser = add_command(commands, "race", race, "race ghosts for medals, in your own game")
    parser.add_argument("map", nargs="?", metavar="MAP", help="a name or a file (default: choose)")
    parser.add_argument(
        "--ghost",
        nargs="+",
        action="extend",
        default=[],
        metavar="WHO",
        help="best, author or a run file; splits are against the first (default: best author)",
    )
    parser.add_argument("--standard", action="store_true", help="use the standard, ranked physics")
    parser.add_argument(
        "--as-is", action="store_true", help="race your present code, even if it changes the rules"
    )
    parser.add_argument("--name", metavar="NICK", help="the nickname on your runs")
    parser.add_argument("--skin", type=Path, metavar="FILE", help="wear another sprite sheet")
    parser.add_argument("--replay", type=Path, metavar="RUN", help="watch a run again")
    add_dir(parser)

    parser = add_command(commands, "verify", verify, "recompute a run's time from its keys")
    parser.add_argument("file", type=Path, metavar="RUN", help="a run's .json file")
    parser.add_argument("--map", type=Path, metavar="FILE", help="the map that it was made on")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    add_dir(parser)

    parser = add_command(commands, "board", board, "make a leaderboard from runs or submissions")
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="run files, folders or zips")
    add("--out", type=Path, required=True, metavar="DIR", help="where the pages go")
    add(
        "--map",
        dest="maps",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="more maps that count in the overall table",
    )

    parser = add_command(commands, "share", share, "turn a run into a web page to watch and race")
    add = parser.add_argument
    add("file", type=Path, metavar="RUN", help="a file from your game's runs folder")
    add("--out", type=Path, metavar="FILE", help="default: the run's name with .html, here")
    add("--map", type=Path, metavar="FILE", help="the run's map, if it is not found")
    add("--skin", type=Path, metavar="FILE", help="default: your game's player.png")
    add_dir(parser)


def race(args: Args) -> int:
    from jumpstart.course.objectives import game_objectives
    from jumpstart.display.pictures import read_skin
    from jumpstart.learner import progress
    from jumpstart.race.entrant import entrant_for
    from jumpstart.race.runs import tidy_name
    from jumpstart.race.window import AUTHOR, BEST, TOOL_FAILED, Options, open_race_window
    from jumpstart.workspace import kept, launch

    workspace = open_workspace(args)
    if not kept.passes_of(workspace.folder, game_objectives()[-1]):
        launch.require_files(workspace, quest=None)
    if args.skin:
        read_skin(args.skin)
    if args.name is not None and not tidy_name(args.name):
        raise UserError("That nickname is empty. Put some letters after --name.")
    if not args.map and args.ghost[1:] and not args.ghost[-1].endswith((BEST, AUTHOR, ".json")):
        args.map = args.ghost.pop()  # as in: race --ghost best meadow
    files = {each: Path(each).resolve() for each in args.ghost if each not in (BEST, AUTHOR)}
    runs = [*([args.replay] if args.replay else []), *files.values()]
    track = _track_to_open(args.map, runs, workspace)
    if missing := progress.missing_for_racing(workspace):
        say(missing)
        return 1
    with entrant_for(workspace, track, args.standard or bool(args.replay), args.as_is) as entrant:
        if entrant.remarks:
            say(*entrant.remarks)
        if entrant.has_opening:
            say("Your game's own opening comes first. The race takes over when play begins.")
        options = Options(
            workspace=str(workspace.folder),
            nickname_file=str(workspace.private / "nickname.txt"),
            map=str(track.path) if track else None,
            ghosts=[str(files.get(each, each)) for each in args.ghost],
            replay=args.replay and str(args.replay.resolve()),
            standard=entrant.standard,
            name=tidy_name(args.name or ""),
            skin=args.skin and str(args.skin.resolve()),
            code=str(entrant.folder),
            has_opening=entrant.has_opening,
            in_parts=entrant.in_parts,
            label=entrant.label,
        )
        code = open_race_window(
            options, lambda line: print(printable(workspace.reword(line)), end="", flush=True)
        )
    if code == TOOL_FAILED:
        raise ToolError("The race window failed. Your best times are safe.")
    if code not in (0, 1, 2, 130):
        print("The game was stopped suddenly. Your best times are safe.")
        say(f"For clues, run: {workspace.command('check')}")
        return 1
    return code


def _track_to_open(name: str | None, run_files: list[Path], workspace: Workspace) -> Track | None:
    """The map that was named, or else that of the runs. They all have to fit it."""
    from jumpstart.race import runs, verification
    from jumpstart.race.tracks import problem_with, track_named
    from jumpstart.race.verification import ghost_of

    track = track_named(name, workspace.folder) if name else None
    if track and (problem := problem_with(track)):
        raise UserError(problem)
    for path in run_files:
        run = runs.read_run(path)
        track = track or _track_of(run, path, workspace.folder, "Give race the map's file too.")
        if ghost_of(run, track.tilemap) is None:
            reason = verification.verify(run, track.tilemap).reason
            raise UserError(f"{path} cannot be shown on {track.title}. {reason}")
    return track


def _track_of(run: Run, path: Path, workspace: Path | None, remedy: str) -> Track:
    from jumpstart.race.tracks import track_of_run

    if track := track_of_run(run, path, workspace):
        return track
    raise UserError(f'{path} was made on the map "{run.map_name}", which is not here. {remedy}')


def verify(args: Args) -> int:
    import json

    from jumpstart import workspace
    from jumpstart.race import runs, times, tracks, verification

    try:
        run = runs.read_run(args.file)
        if args.map:
            track = tracks.track_at(args.map)
        else:
            found = workspace.search(args.dir)
            folder = found.folder if found else None
            track = _track_of(run, args.file, folder, "Name its file with --map.")
        verdict = verification.verify(run, track.tilemap)
    except UserError as error:
        if args.json:
            print(json.dumps({"valid": False, "ticks": None, "reason": str(error)}, indent=2))
        raise
    if args.json:
        record = {"valid": verdict.valid, **vars(verdict), "claimed_ticks": run.ticks}
        print(json.dumps(record | {"player": run.player, "map": track.name}, indent=2))
    elif verdict.valid:
        print(
            printable(f"Valid: {times.format_ticks(run.ticks)} on {track.title} by {run.player}.")
        )
    else:
        say(f"Refused: {verdict.reason}")
    return 0 if verdict.valid else 1


def board(args: Args) -> int:
    """Skipped runs are no failure: one damaged file must not keep a class from its board."""
    from jumpstart.race.board.gathering import gather
    from jumpstart.race.board.site import write_site
    from jumpstart.race.board.standings import judge
    from jumpstart.race.tracks import track_at

    judged = judge(gather(args.paths), [track_at(path) for path in args.maps])
    front_page = write_site(judged, args.out)
    lines = [f"Skipped: {note}" for note in judged.notes]
    lines.append(
        f"Ranked {counted(judged.times, 'time')} by {counted(len(judged.players), 'player')}."
    )
    if unranked := sum(len(contest.unranked) for contest in judged.contests):
        lines.append(f"Listed, but not ranked: {unranked}.")
    if marked := sum(bool(place.twins) for each in judged.contests for place in each.places):
        lines.append(f"Marked as the same run as another player's: {marked}.")
    if not judged.players:
        lines.append("A race saves each best time in the game's runs folder, and submit packs it.")
    say(*[*lines, f"Open {front_page}"])
    return 0


def share(args: Args) -> int:
    from jumpstart.race.board.site import shared_page, write_shared_page
    from jumpstart.race.runs import read_run
    from jumpstart.race.tracks import track_at, track_of_run
    from jumpstart.workspace import Workspace
    from jumpstart.workspace.launch import own_skin

    game = _game_of(args.file, args.dir)
    file = game / args.file if game and _only_in(game, args.file) else args.file
    run = read_run(file)
    track = track_at(args.map) if args.map else track_of_run(run, file, game)
    if not track:
        raise UserError(f"{file} needs the map {run.map_name!r}. Give it with --map FILE.")
    skin = args.skin or (own_skin(Workspace(game)) if game else None)
    out = args.out or Path()
    if out.is_dir():
        out /= f"{file.stem}.html"
    write_shared_page(out, shared_page(run, track, skin))
    say(f"Your replay is {out.resolve()}")
    print("Send that one file to anyone. They can watch your run and race it in a browser,")
    print("on a phone too, with no internet.")
    return 0


def _game_of(run_file: Path, chosen: Path | None) -> Path | None:
    """The workspace at --dir, or else the one that holds the run, or else the nearest."""
    from jumpstart import workspace

    holder = next(filter(workspace.is_workspace, run_file.resolve().parents), None)
    found = workspace.search(chosen or holder)
    return found.folder if found else None


def _only_in(game: Path, file: Path) -> bool:
    """A learner may well type runs/NAME.json from outside their game's folder."""
    return not file.exists() and (game / file).is_file()
