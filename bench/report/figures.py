"""How figures are written for people."""


def figure(value: float) -> str:
    """Three significant digits, at most four decimals, and never an exponent."""
    decimals = 0
    scaled = abs(value)
    while 0 < scaled < 99.95 and decimals < 4:
        decimals += 1
        scaled *= 10
    return f"{value:.{decimals}f}"


def ratio(dividend: float | None, divisor: float | None) -> float | None:
    """None unless both were measured, and are above zero."""
    if dividend is None or divisor is None or dividend <= 0 or divisor <= 0:
        return None
    return dividend / divisor


def times(factor: float | None) -> str:
    return "" if factor is None else f"{figure(factor)}×"
