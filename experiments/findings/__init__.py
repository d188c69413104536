"""Findings in three steps, none of which changes what another gave: measure, judge, say."""
