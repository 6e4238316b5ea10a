"""A class that a test leads directly, with no sockets."""

import csv
import io
import secrets

from crapsgame.classroom import actions, reports, room, simulations
from crapsgame.classroom.actions import SentOrder
from crapsgame.classroom.frame_types import FRAMES
from crapsgame.classroom.frames import ClassViewer, frame
from crapsgame.classroom.lessons import lesson_of, step_of
from crapsgame.classroom.orders import Order
from crapsgame.services.classes import lifetime, progress, roster, state
from crapsgame.services.store.broadcast import encode
from tests.support.schema import checked

TEACHER = ClassViewer("teacher")


class Class:
    """Where a method takes `who`, it is a Student, or None for the teacher."""

    def __init__(self, students=0, lesson="", **options):
        self.row = lifetime.start(**options)
        self.students = [self.join() for _ in range(students)]
        if lesson:
            self.direct("lesson", lesson)

    @property
    def state(self):
        return state.read(self.row.id)

    def join(self, name="", school_id=""):
        return roster.join(self.row.id, name, typed_id=school_id)

    def order(self, kind, value=None, **more):
        if "place" not in more:
            more["place"] = progress.place_of(self.state)
        return Order(type=kind, value=value, **{"id": secrets.token_hex(8), **more})

    def send(self, who, order, homework=""):
        """The refusal, or None."""
        return actions.perform(self.row.id, [SentOrder(who and who.id, order, homework)])[0]

    def attempt(self, who, kind, value=None, **more):
        """The refusal's code, or "" when it is accepted."""
        refusal = self.send(who, self.order(kind, value, **more))
        return refusal.code if refusal else ""

    def act(self, who, kind, value=None, **more):
        refusal = self.send(who, self.order(kind, value, **more))
        assert refusal is None, refusal

    def direct(self, kind, value=None, **more):
        self.act(None, kind, value, **more)

    def go(self, slug, stage=0):
        slugs = [step.slug for step in lesson_of(self.state).steps]
        self.direct("go", slugs.index(slug))
        self.direct("stage", stage)
        self.finish_jobs()

    def finish_jobs(self, viewer=TEACHER):
        """As the room does, for the teacher's screen unless another is given."""
        while job := room.job_for(state.read(self.row.id, viewer.homework or None), viewer):
            simulations.finish(self.row.id, job, job.function(*job.arguments))

    def screen(self, screen, student=None):
        shown = frame(self.state, ClassViewer(screen, student and student.id))
        return checked(FRAMES[screen], encode(shown))

    def homework(self, student, lesson):
        viewer = ClassViewer("student", student.id, lesson)
        self.finish_jobs(viewer)
        return checked(FRAMES["student"], encode(room.read(self.row.id, {viewer}).frames[viewer]))

    def assign(self, lesson, closes=""):
        self.direct("assign", fields={"lesson": lesson, "closes": str(closes)})

    def phone(self, student):
        return self.screen("student", student)

    @property
    def projector(self):
        return self.screen("projector")

    @property
    def teacher(self):
        return self.screen("teacher")

    def walk(self):
        """Presses Next until the lesson ends, and yields the step and stage before each press."""
        while step := step_of(self.state):
            self.finish_jobs()
            yield step.slug, step.stage(self.state)
            shown = self.projector
            order = (shown["shortcuts"][0] if "closed" in shown["next"] else shown["next"])["order"]
            self.direct(order["type"], order["value"])

    def csv(self, name, run=""):
        text = b"".join(reports.download(self.row, name, str(run))).decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))
