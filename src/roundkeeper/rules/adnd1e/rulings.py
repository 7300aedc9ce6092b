"""The choices that the rules leave to the GM."""

from roundkeeper.engine.rule import Question
from roundkeeper.rules.adnd1e.state import Table1e

RESTRICT_MOVE = Question(
    "restrict-move",
    ("full", "remaining", "none"),
    "How far an undeclared move may go: full speed, what is left of the round, or nowhere.",
)
PICK_SEGMENT = Question(
    "pick-segment", ("yes", "no"), "Whether a shooter may name the segment of a shot at a mover."
)
PLAY_DEAD = Question("play-dead", ("yes", "no"), "Whether a creature may feign unconsciousness.")
UNAWARE = Question("unaware", ("yes", "no"), "Whether the victim of a backstab is unaware.")

GM_QUESTIONS = {each.name: each for each in (RESTRICT_MOVE, PICK_SEGMENT, PLAY_DEAD, UNAWARE)}


def ask_gm(table: Table1e, question: Question, text: str, default: str) -> str:
    return table.state.rulings.get(question.name) or table.choose(None, question, text, default)
