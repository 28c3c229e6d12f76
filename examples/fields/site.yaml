# There is no results table here: the build scores answers/ against tasks/.
title: Fields
tagline: Typed answers to questions about 3D structures, scored field by field.
sample: true
tracks:
  questions:
    name: Questions
    scorer: fields
    # A real benchmark would leave this out, because it publishes the gold.
    publish_answers: true
models:
  heron: {name: Heron}
  tern: {name: Tern}
  wren: {name: Wren}
prices:
  heron: {input: 5, output: 25}
  tern: {input: 1.5, output: 8}
  wren: {input: 0.4, output: 2}
