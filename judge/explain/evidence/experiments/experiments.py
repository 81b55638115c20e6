"""Runs every experiment. They share one budget of runs, so the most telling go first."""

from explain.evidence.experiments import channels, layouts, queries
from explain.evidence.trials import Trials
from explain.model.diagnosis import Channels, Experiments
from explain.model.failure import Failure


def run_experiments(failure: Failure, trials: Trials) -> Experiments:
    failed = failure.smallest
    hang_on_empty_input = queries.hang_on_empty_input(failed, trials)
    tidying = layouts.tidying_that_passes(failure, trials)
    other_channels = channels.other_channels(failure, trials)
    layout = layouts.layout_that_passes(failure, trials)

    has_a_layout = bool(layout and not layout.is_guess)
    is_explained = bool(tidying) or has_a_layout or other_channels != Channels()
    is_explained = is_explained or failure.has_only_extra_output
    return Experiments(
        tidying=tidying,
        layout=layout,
        channels=other_channels,
        have_found_the_answer=is_explained,
        hang_on_empty_input=hang_on_empty_input,
        repeated_query=queries.repeated_query(failed, trials.problem),
        # Once the answer is found, these runs could add nothing.
        has_run_telling_inputs=not is_explained and queries.run_telling_inputs(failure, trials),
        silenced=None if is_explained else queries.silenced(failed, trials),
    )
