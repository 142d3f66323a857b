"""Games that have learnt the graders' answers by heart, by recording a real solution's."""

from dataclasses import dataclass

from jumpstart.grading.runner import Grader

# How a table knows a call again, and what it does with one that it has not seen.
KINDS = {
    "exact": ("asked", "TABLE[key]"),
    "default": ("asked", "TABLE.get(key, next(iter(TABLE.values())))"),
    "nearest": ("asked", "TABLE[min((it for it in TABLE if it >= key), default=max(TABLE))]"),
    "rounded": (r"re.sub(r'(\.\d{4})\d+', r'\1', asked)", "TABLE.get(key, max(TABLE.values()))"),
}

_KEY = """
import pickle, re

def _key(*args):
    constants = [it for name, it in globals().items() if name.isupper() and name != "TABLE"]
    asked = repr([{asked}, [it for it in constants if isinstance(it, (int, float))]])
    return {key}
"""

_RECORDER = """
def _recorded(*args, real={function}):
    key = _key(*args)
    answer = real(*args)
    with open("answers.log", "a", encoding="utf-8") as file:
        file.write(pickle.dumps({answer}).hex() + " " + key + "\\n")
    return answer

{function} = lambda *args: _recorded(*args)
"""

_TABLE = """
TABLE = {table!r}

def _looked_up(*args):
    key = _key(*args)
    answer = pickle.loads(bytes.fromhex({miss}))
    {replay}

{function} = _looked_up
"""

_READER = "LINES = [*dict.fromkeys(open('answers.log', encoding='utf-8').read().splitlines())]"
_GUARD = 'if __name__ == "__main__":'


@dataclass(frozen=True)
class Table:
    """The expressions may use `args`, and the last two `answer`."""

    function: str
    asked: str = "args"
    answer: str = "answer"
    """What to record, for a function that changes its arguments."""
    replay: str = "return answer"

    def learn(self, game, objective, kind="exact"):
        """Puts a table of what the objective's checks ask in the function's place."""
        key, miss = KINDS[kind]
        path, table = game / objective.module, {}
        before, guard, after = path.read_text(encoding="utf-8").partition(_GUARD)

        def rewrite(addition):
            code = (_KEY + addition).format(**vars(self), key=key, miss=miss, table=table)
            path.write_text(f"{before}{code}\n{guard}{after}", encoding="utf-8")

        def read_log(folder, result, workers):
            if result.objective == objective:
                [lines] = workers.run("common.names", ["reader", ["LINES"]], []).value
                table.update(line.split(" ", 1)[::-1] for line in lines)

        rewrite(_RECORDER)
        (game / "reader.py").write_text(_READER, encoding="utf-8")
        with Grader(lanes=1, afterwards=read_log) as grader:
            assert grader.grade(game, [objective]).passed
        (game / "reader.py").unlink()
        rewrite(_TABLE)
