from jumpstart.course.objectives import find_objective
from jumpstart.learner.progress import next_hint
from jumpstart.workspace import lifecycle


def test_hints_start_from_the_check_that_is_failing(grader, tmp_path):
    workspace, player = lifecycle.create(tmp_path / "my-game", 4), find_objective("player")
    path = workspace.folder / player.module
    path.write_bytes(path.read_bytes().replace(b", flip=flip", b""))
    [result] = grader.grade(workspace.folder, [player]).objectives
    shown = [next_hint(workspace, result).shown for _ in range(4)]
    assert [len(each) for each in shown] == [1, 2, 3, 3]
    assert list(shown[-1]) == player.check_hints["test_flip"]


def test_a_missing_line_points_at_the_step_s_comment_if_it_is_still_there(grader, game_at):
    physics = find_objective("physics")
    path = game_at(5) / physics.module
    comment = "    # Objective 6, step 1: Let gravity pull.\n"
    source = path.read_text(encoding="utf-8").replace(comment, f"{comment}    print(vy)\n")
    for text, pointed_at in (source, "step 1"), (source.replace(comment, ""), "def next_"):
        path.write_text(text, encoding="utf-8")
        problem = grader.grade(path.parent, [physics]).objectives[0].first_problem
        assert pointed_at in text.splitlines()[problem.line - 1]
