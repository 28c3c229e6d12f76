sample: true
tracks:
  build: {groups: [room], weights: {look: 0.75, fit: 0.25}}
