# Parses, sums and compares seeded ledgers. Arguments: a seed and a size.
import collections
import difflib
import random
import re
import sys

ENTRY = re.compile(r"(\d+)-(\d+) (\w+) -> (\w+): (\d+)")


def ledger(dice):
    names = ["account%d" % number for number in range(60)]
    for _ in range(3000):
        yield "%d-%02d %s -> %s: %d" % (
            dice.randint(2000, 2025), dice.randint(1, 12),
            dice.choice(names), dice.choice(names), dice.randint(1, 999))


def statement(lines):
    balances = collections.defaultdict(int)
    for year, _, payer, payee, amount in sorted(ENTRY.match(line).groups() for line in lines):
        balances[payer, int(year) // 10] -= int(amount)
        balances[payee, int(year) // 10] += int(amount)
    return ["%s %d0s %s" % (name, decade, "+" if balance > 0 else "-")
            for (name, decade), balance in sorted(balances.items())]


def main(seed, rounds):
    dice = random.Random(seed)
    earlier = []
    for _ in range(rounds):
        current = statement(ledger(dice))
        print(difflib.SequenceMatcher(None, earlier, current).ratio())
        earlier = current


main(int(sys.argv[1]), int(sys.argv[2]))
