"""Many locals, constants and branches: extended arguments, long jumps and spills."""

lines = ["def large(n, step):"]
lines += [f"    v{k} = {k * 1000}{'.5' * (k % 2)}" for k in range(300)]
lines += ["    for i in range(n):"]
lines += [f"        if i % {k + 2} == 0: v{k} += v{(k * 7 + 1) % 300} % 1000 + step" for k in range(300)]
lines += ["    return " + ", ".join(f"v{k}" for k in range(300))]
exec("\n".join(lines))
print(large(200, 1), large(50, 2**64), sep="\n")
