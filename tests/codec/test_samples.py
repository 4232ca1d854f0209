"""Files of format 1 open for ever. If one of these fails, mend the code and not the file."""

import json
from typing import get_args

import pytest

from bluffcore import Action, Event, Expire, Rules, codec, policies

from . import extended_samples, samples
from .samples import FOLDER, documents
from .support import validator

SAMPLES = samples.SAMPLES | extended_samples.SAMPLES


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_opens_as_the_value_that_it_stands_for(name):
    kind, values = SAMPLES[name]
    for text, value in zip(documents(name), values, strict=True):
        loaded = codec.loads(text, kind)
        assert loaded == value
        assert getattr(loaded, "events", None) == getattr(value, "events", None)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_still_what_is_written(name):
    kind, values = SAMPLES[name]
    for text, value in zip(documents(name), values, strict=True):
        assert codec.to_data(value) == json.loads(text)
        validator(kind).validate(json.loads(text))


def test_every_file_is_tried():
    assert {file.name for file in FOLDER.iterdir()} == set(SAMPLES)


def test_the_samples_have_every_policy_action_and_event():
    values = [value for _, values in SAMPLES.values() for value in values]
    values += [policy for rules in values if type(rules) is Rules for policy in rules.policies]
    answers = [answer for question in policies.QUESTIONS for answer in question.answers]
    assert {*answers, *get_args(Action | Expire | Event)} <= set(map(type, values))
