"""Chooses the knowledge with which a failed case is explained."""

from explain.model.knowledge import Knowledge
from explain.problems.count.knowledge import CountKnowledge
from explain.problems.cuts import Cuts
from explain.problems.dialer.knowledge import DialerKnowledge
from harness.model.outcome import Trial
from harness.model.verdict import OUTPUT_FORMAT_ERROR
from harness.problems.problem import Agreement, OtherChallenge, Problem, agreement

KNOWN: dict[str, Knowledge] = {each.name: each for each in (DialerKnowledge(), CountKnowledge())}


def knowledge_for(problem: Problem, case: Trial) -> Knowledge:
    """What is known about the problem, or nothing if the case expects something else."""
    knowledge = KNOWN.get(problem.name, Knowledge())
    if isinstance(problem, OtherChallenge) and problem.reference and case.is_whole:
        knowledge = Cuts(problem.reference, case)
    agreed = agreement(knowledge, case.outcome.case)
    if agreed is Agreement.FULL:
        return knowledge
    # Here the expected file's own white space may be what fails the program.
    if agreed is Agreement.NONE or case.outcome.verdict == OUTPUT_FORMAT_ERROR:
        return Knowledge()
    return knowledge
