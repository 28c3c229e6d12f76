# One generated asset of each scientific family. `python -m scripts.science_example` writes scenes/ and data.csv.
title: Scientific 3D formats
tagline: Proteins, crystals, scans, CAD and buildings in one viewer. Open a case and choose Inspect.
sample: true
hero: {case: protein, model: input}
tracks:
  questions: {name: Questions, metric: Accuracy}
models:
  heron: {name: Heron}
  tern: {name: Tern}
  wren: {name: Wren}
cases:
  protein: {name: Helix bundle (PDB), prompt: 'How far apart are the ends of chain A?', featured: true}
  scan: {name: Head phantom (NIfTI), prompt: 'Which side holds the larger lesion?', featured: true}
  assembly: {name: Bracket (STEP), prompt: 'How thick is the base?', featured: true}
  molecule: {name: Caffeine (SDF), prompt: 'How many nitrogen atoms are there?'}
  crystal: {name: Rock salt (CIF), prompt: 'How far is each sodium from its nearest chlorine?'}
  building: {name: Pavilion (IFC), prompt: 'How many columns carry the roof?'}
  robot: {name: Arm (URDF), prompt: 'How high is the tool at the zero pose?'}
  terrain: {name: Hill (LAZ), prompt: 'How far does the hill rise above its surroundings?'}
  ring: {name: Ring (PLY), prompt: 'How wide is the hole?'}
  stairs: {name: Spiral stairs (USD), prompt: 'By what angle does each tread turn?'}
