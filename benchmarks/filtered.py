"""The classroom benchmark, through a proxy that refuses upgrades and buffers responses."""

from benchmarks import bench, classroom
from tests.support.school_filter import SchoolFilter


async def measure(students: int, pause: float, lessons: int) -> bool:
    numbers = classroom.chosen(lessons)
    with bench.casino() as server, SchoolFilter(server) as proxy:
        async with classroom.at_the_felt(server, proxy.url) as room:
            seconds, _ = await room.arrive(students)
            met = [classroom.joined_in_time(seconds)]
            met += [(await room.play(each, pause))[0] for each in numbers]
        print(f"{proxy.count('GET /ws/')} upgrades refused, {proxy.count('POST /poll/'):,} polls")
        return all(met)


if __name__ == "__main__":
    bench.run(measure, **classroom.flags(students=100, lessons=1))
