"""Aurora's clauses and conditions. It has no attacks, but an ability can roll, spend and give conditions."""

from engine.aurora.halves import read_modifier, write_modifier
from engine.aurora.reading.aurora_rolls import read_test
from engine.aurora.values import Sheet, value_names
from engine.fights.abilities import Ability
from engine.reading.abilities import clauses as shared
from engine.reading.abilities.amounts import Terms
from engine.reading.abilities.grammar import Grammar
from engine.reading.condition_text import ConditionVocabulary


def aurora_conditions(sheet: Sheet | None) -> ConditionVocabulary:
    """With no sheet a condition may name any value, since each campaign has its own."""
    traits = value_names(sheet) if sheet else None
    return ConditionVocabulary("Aurora", traits, read_modifier=read_modifier, write_modifier=write_modifier)


class AuroraGrammar(Grammar[Ability, Sheet]):
    title = "Aurora"
    ability_type = Ability
    kinds = ("spell", "feat", "action")
    casts = False
    terms = Terms(aurora_conditions(None), "margin", whole_numbers=False)
    clauses = (
        shared.ALWAYS,
        *shared.ONCE,
        *shared.WHOM,
        shared.roll_clause("roll pilot", "roll pilot + agility challenging"),
        shared.grant_clause("give", "give Covered +1d for 2 rounds", "give Rattled -margin until end of round"),
        shared.grant_clause("take", "take Focused +½d"),
        shared.spend_clause("spend 1 fuel"),
        shared.NOTE,
    )

    def terms_on(self, sheet: Sheet) -> Terms:
        return self.terms._replace(
            conditions=aurora_conditions(sheet),
            traits=value_names(sheet),
            check_roll=lambda text: read_test(text, sheet)[1],
        )


GRAMMAR = AuroraGrammar()
