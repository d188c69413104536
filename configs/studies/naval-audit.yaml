# What is each ship worth, which mechanics matter, and is anything wrong with the default rules?
title: Naval audit
kind: audit
game: naval
