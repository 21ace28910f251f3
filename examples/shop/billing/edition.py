def banner(user: str) -> str:
    return "Trial version, licensed to " + user
