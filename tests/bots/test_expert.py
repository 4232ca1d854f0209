"""ExpertBot under the policies that choose and the house rules that act."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bluffcore import apply, check, legal_actions, new_game, observe
from bluffcore.bots import ExpertBot
from bluffcore.testing import rule_sets
from tests.core.chaos import chaotic_rules


@settings(max_examples=settings().max_examples * 3 // 5)
@given(
    rule_sets(extended=True) | chaotic_rules(),
    st.integers(0, 2**32),
    st.sampled_from([1, 1, 0.7]),
)
def test_it_acts_legally_under_any_rules(rules, seed, attention):
    rng = Random(seed)
    sizes = [n for n in range(2, 11) if all(p.severity != "error" for p in check(rules, n))]
    state, bot = new_game(rules, rng.choice(sizes[:3]), seed=seed), ExpertBot(rng)
    seat = rng.randrange(len(state.hands))
    for _ in range(30):
        if state.outcome:
            break
        view = observe(state, seat)
        if rng.random() < attention:
            bot.see(view)
        legal = legal_actions(state)
        action = rng.choice([*legal.declarations[:1], legal.sample(rng), legal.sample(rng)])
        if own := legal_actions(view):
            chosen = bot.act(view)
            assert own.why_not(chosen) is None
            action = chosen if state.to_act == seat else action
        state = apply(state, action)
