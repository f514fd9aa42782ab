"""a challenge of 100 people who each move once a second, with the standings on one screen"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from benchmarks.harness import Table, cpu_seconds, over_http, report, server

PEOPLE = 100
SECONDS = 30
ON_THE_SCREEN, ON_A_PHONE = 2, 0.06 * PEOPLE  # Seconds between polls, as in standings.js.


def entered(port: int, path: str, number: int) -> Table:
    """They are spread over the game, so that about a third finish while the clock runs."""
    person = Table(over_http(port), seed=number)
    person.mode = "classic"
    person.post(path, name=f"Person {number}")
    person.page = person.get("/play/classic")
    person.hurry(turns=number % 13)
    for _ in range(number % 7):
        person.move()
    return person


def run() -> None:
    with server() as (process, port):
        screen = Table(over_http(port))
        path = screen.post("/challenges")
        people = [entered(port, path, number) for number in range(PEOPLE)]
        start, cpu = time.perf_counter() + 1, cpu_seconds(process)

        def play(person: Table) -> list[float]:
            """Whoever finishes opens the standings, and goes on polling them."""
            offset, waits = random.Random(people.index(person)).random(), []
            for second in range(SECONDS):
                due = start + offset + second  # So that a backlog cannot hide.
                time.sleep(max(due - time.perf_counter(), 0))
                if person.hook("phase") == "over":
                    person.get(path)
                    time.sleep(ON_A_PHONE)
                    watch(person, ON_A_PHONE)
                    break
                person.move()
                waits.append(1000 * (time.perf_counter() - due))
            return waits

        def watch(device: Table, every: float) -> None:
            while time.perf_counter() < start + SECONDS:
                assert device.ask("GET", path, {"Prefer": "return=minimal"})[0] == 200
                time.sleep(every)

        with ThreadPoolExecutor(PEOPLE + 1) as pool:
            watching = pool.submit(watch, screen, ON_THE_SCREEN)
            waits = [wait for each in pool.map(play, people) for wait in each]
            watching.result()
        busy = (cpu_seconds(process) - cpu) / SECONDS
        finished = screen.get(path).count('data-turns="13"')
        assert finished == sum(person.hook("phase") == "over" for person in people)
    figures = f"{median(waits):.0f}, {quantiles(waits, n=100)[98]:.0f} ms"
    report(f"{finished} finish, at {busy:.0%} of a core: median, 99%", figures, "100")
