"""The third step: a judged effect as a sentence, and the evidence that holds that sentence’s own figures."""
