"""Points as a teacher counts them: exact, and to two places."""

from decimal import ROUND_HALF_UP, Decimal


def rounded(number: Decimal) -> Decimal:
    return number.quantize(Decimal("0.01"), ROUND_HALF_UP)


def show(number: Decimal | int) -> str:
    """To two places at most: 85, 76.5, 33.33."""
    return f"{rounded(Decimal(number)).normalize():f}"


def to_json(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)
