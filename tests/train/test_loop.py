import numpy as np
import pytest
from needs import needs_module

torch = needs_module("torch")
needs_module("accelerate")

from gistline.core.errors import OutputError, TrainingError
from gistline.models.folder import load_model, save_model
from gistline.nn.weights import to_arrays
from gistline.train.checkpoint import is_unfinished, load_checkpoint
from gistline.train.config import TaskConfig
from gistline.train.job import Job
from gistline.train.loop import Objective, Task, Training, fit, seeded

SLOPES = np.array([2.0, -1.0, 0.5], np.float32)


class Config(TaskConfig, frozen=True):
    training: Training = Training()


class KilledError(Exception):
    pass


def fit_line(
    out,
    *,
    kill_at=None,
    poison_from=2.0,
    dropout=0.0,
    examples=41,
    seed=0,
    val_losses=(),
    overwrite=False,
    **settings,
):
    """Fit a linear function, and return the figures and the weights that were kept."""
    training = Training(
        **{"steps": 30, "batch_size": 8, "learning_rate": 0.1, "checkpoint_seconds": 0} | settings
    )
    inputs = torch.tensor(np.random.default_rng(0).normal(size=(examples, 3)), dtype=torch.float32)
    with seeded(seed):
        network = torch.nn.Sequential(torch.nn.Dropout(dropout), torch.nn.Linear(3, 1))
    scripted = iter(val_losses)

    def loss(indices, done):
        errors = network(inputs[indices])[:, 0] - inputs[indices] @ torch.tensor(SLOPES)
        return errors.square().mean() * (float("nan") if done >= poison_from else 1)

    def on_progress(status):
        if status.done == kill_at:
            raise KilledError

    task = Task(
        network,
        [Objective("line", np.arange(examples) % 5, loss, list(network.parameters()), training)],
        validate=lambda: {"loss": next(scripted, float(loss(np.arange(examples), 0)))},
        save=lambda: save_model(out, "line", {}, to_arrays(network)),
    )
    figures = fit(task, training, Config("line", seed, training), Job(out, out, on_progress, overwrite))
    return figures, load_model(out, "line").arrays["1.weight"][0]


@pytest.mark.parametrize(
    "settings", [{}, {"optimizer": "adagrad", "learning_rate": 1.0}, {"precision": "bfloat16"}]
)
def test_it_learns(tmp_path, settings):
    _, weights = fit_line(tmp_path, steps=120, decay=True, **settings)
    assert weights == pytest.approx(SLOPES, abs=0.05)
    assert not is_unfinished(tmp_path)


@pytest.mark.parametrize("optimizer", ["adam", "adagrad"])
@pytest.mark.parametrize("checkpoint_seconds", [0, 1000])
def test_a_killed_run_ends_where_an_unbroken_one_does(tmp_path, optimizer, checkpoint_seconds):
    settings = {
        "dropout": 0.3,
        "decay": True,
        "optimizer": optimizer,
        "checkpoint_seconds": checkpoint_seconds,
    }
    unbroken = fit_line(tmp_path / "unbroken", **settings)
    for step in (2, 14, 30):
        with pytest.raises(KilledError):
            fit_line(tmp_path / "broken", kill_at=step, **settings)
    assert load_checkpoint(tmp_path / "broken")[0].step == 30
    resumed = fit_line(tmp_path / "broken", **settings)
    assert resumed[0] == unbroken[0]
    assert resumed[1].tolist() == unbroken[1].tolist()


def test_the_seed_decides_the_result_and_leaves_the_callers_random_numbers_alone(tmp_path):
    before = torch.get_rng_state()
    first, again, other = (
        fit_line(tmp_path / str(n), seed=seed, dropout=0.3)[1] for n, seed in enumerate((1, 1, 2))
    )
    assert first.tolist() == again.tolist() != other.tolist()
    assert torch.equal(before, torch.get_rng_state())


def test_the_best_model_is_kept_and_patience_ends_the_run(tmp_path):
    figures, kept = fit_line(tmp_path / "long", validate_every=2, patience=2, val_losses=[3, 1, 2, 2, 0])
    assert figures == {"loss": 1, "step": 4}
    assert kept.tolist() == fit_line(tmp_path / "short", steps=4)[1].tolist()


def test_a_loss_that_is_not_finite_stops_the_run_and_keeps_the_last_good_checkpoint(tmp_path):
    with pytest.raises(TrainingError, match="not finite after 15 steps"):
        fit_line(tmp_path, poison_from=0.5)
    position, arrays = load_checkpoint(tmp_path)
    assert position.step == 15
    assert all(
        np.isfinite(array).all()
        for array in (*arrays.values(), *load_model(tmp_path, "line").arrays.values())
    )


@pytest.mark.parametrize(
    ("change", "named"), [({"batch_size": 4}, "training.batch_size = 8"), ({"examples": 50}, "other data")]
)
def test_another_run_is_not_resumed(tmp_path, change, named):
    with pytest.raises(KilledError):
        fit_line(tmp_path / "run", kill_at=9)
    with pytest.raises(OutputError, match=named):
        fit_line(tmp_path / "run", **change)
    assert (
        fit_line(tmp_path / "run", overwrite=True, **change)[0] == fit_line(tmp_path / "fresh", **change)[0]
    )


def test_tensorboard_reads_each_step_once_after_a_kill(tmp_path):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    with pytest.raises(KilledError):
        fit_line(tmp_path, kill_at=9, checkpoint_seconds=1000)
    fit_line(tmp_path, checkpoint_seconds=1000)
    events = EventAccumulator(str(tmp_path / "log")).Reload()
    assert [event.step for event in events.Scalars("train/line")] == list(range(1, 31))
    assert [event.step for event in events.Scalars("val/loss")] == [6, 12, 18, 24, 30]
