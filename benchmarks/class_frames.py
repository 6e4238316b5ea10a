"""The server's CPU for each lesson, beside the release's for the same taps."""

from benchmarks import bench, classroom
from tests.support.server import Server


async def measure(students: int, pause: float, lessons: int) -> bool:
    numbers = classroom.chosen(lessons)

    async def teach(server: Server) -> list[tuple[bool, float]]:
        async with classroom.at_the_felt(server) as room:
            await room.arrive(students)
            return [await room.play(each, pause) for each in numbers]

    print(f"Release {bench.RELEASE}")
    with bench.release() as program, bench.casino(program) as server:
        released = await teach(server)
    print("This checkout")
    with bench.casino() as server:
        today, met = await teach(server), True
        for number, (_, before), (is_right, cpu) in zip(numbers, released, today, strict=True):
            told = f"lesson {number} took {cpu / before:.2f} × the release's CPU"
            met &= is_right & bench.verdict(told, "at most 1 ×", cpu <= before)
    return met


if __name__ == "__main__":
    bench.run(measure, **classroom.flags(students=200, lessons=145))
