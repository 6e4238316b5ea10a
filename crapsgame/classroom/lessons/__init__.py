"""The lessons, in the order in which they are offered. The teacher's notes are in notes/."""

from . import allowed, chance, fair_dice, one_table, systems

LESSONS = {
    each.LESSON.slug: each.LESSON for each in (chance, one_table, systems, fair_dice, allowed)
}
