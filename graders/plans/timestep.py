"""Objective 3."""

from jumpstart.grading.game import Game
from jumpstart.grading.plans import Plan, a, calls, returns, works_out


def spent(game: Game, lag: float = 0.071, rate: int = 50) -> list[Plan]:
    step, updates = 1 / rate, int(lag * rate)
    update = calls("update", controller=a("Controller"))
    tasks = [] if updates else [update.when(False)]
    for done in range(1, updates + 1):
        paid = works_out(lag - done * step, "SECONDS_PER_UPDATE UPDATES_PER_SECOND", into="lag")
        tasks += [update, paid]
    tasks.append(returns(lag - updates * step))
    values = {"updates steps count": updates, "step": step}
    return [Plan("catch_up", lambda: game.timestep.catch_up([lag], rate), tasks, values)]
