title: Stored by 0.1
sample: true
date: 2027-01-02
tracks:
  table: {weights: {look: 0.25, fit: 0.75}, cost: mean}
  views-6: {scorer: grid3d, cases: [g1]}
prices:
  heron: {input: 2, cached_input: 1, output: 10, date: 2027-01-01}
