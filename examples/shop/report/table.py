def render(rows: dict[str, int]) -> str:
    return "\n".join(f"{name:<8}{value:>10}" for name, value in rows.items())
