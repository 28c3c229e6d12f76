# yaml-language-server: $schema=../docs/site.schema.json
#
# The sample snapshot, and a model for your own. Every key is optional.
# `python -m scripts.example` writes the tables, scenes and bundles beside this file,
# and `python -m scripts.example.pictures` draws missing renders with `sceneboard render`.

title: Diorama Bench
tagline: Can a coding agent build a small world from a paragraph, and mend one from a picture?
date: 2026-12-14 # When the results were taken. It also chooses among dated prices.
sample: true # Says on every page that the data is invented. Remove it for real results.
credit: The scenes and their textures are procedural. # At the foot of every page, in Markdown.
authors:
  - The Sceneboard contributors # Or {name: ..., url: ..., affiliations: [...], note: ...}
# url: https://example.org/my-benchmark   # The public address, which link previews need.
# links: {paper: https://..., code: https://..., dataset: https://...}   # Buttons under the title.
bibtex: |
  @misc{dioramabench,
    title  = {Diorama Bench: a sample leaderboard},
    author = {{The Sceneboard contributors}},
    year   = {2026},
    note   = {Sample data with invented agents and scores}
  }

hero: {track: t2s, case: harbour, model: heron-high} # The live scene at the top of the page.
sections: [leaderboard, takeaways, task, featured, method, citation] # Built in, or from content/.

tracks:
  # Scored elsewhere: data.json lists the trials, and components.json has their parts and usage.
  t2s:
    name: Text-to-Scene
    description: Build a whole scene from a written brief.
    weights: {detailed: 0.2, overview: 0.6, physical: 0.2}
    components: {detailed: Detailed alignment, overview: Overview alignment, physical: Physical safety}
    example: # The Task Format section. The texts are Markdown.
      case: village
      instructions: >-
        Build the scene in the brief from the prop library. Put **every named object** where the brief
        asks, at a believable size, and leave nothing hanging in the air.
      inputs: One paragraph of text, an empty stage and a library of props.
      output: The saved scene, as one GLB file.
      evaluator: >-
        **Overview alignment** (60%) rates the scene as a whole. **Detailed alignment** (20%) checks each
        object that was asked for. **Physical safety** (20%) counts objects that float or collide.

  # Scored during the build, from the evidence in bundles/i2s/<case>/<model>/.
  i2s:
    name: Image-to-Scene
    description: Edit a spoiled scene until it matches a reference picture.
    scorer: repair
    components: {repair_f1: Repair F1, physics: Physical safety}
    publish_answers: true # Lets the explorer mark each repaired, missed and wrongly changed object.
    example:
      case: market-square
      instructions: >-
        Some objects in this scene are missing, moved or resized. Make it match the reference picture,
        and **change nothing else**.
      inputs: The spoiled scene, and a picture of the original from a known camera.
      output: The edited scene, and a list of its objects with their transforms.
      evaluator: >-
        **Repair F1** (80%) counts an object as repaired within 5 cm, 5° and 5% of the original, and
        counts needless edits against the agent. **Physical safety** (20%) checks the edited objects.

# Keyed by the `model` column. The provider chooses the colour and the mark.
models:
  heron-high: {name: Heron 3, effort: high, provider: Reedmarsh, price: heron}
  heron-low: {name: Heron 3, effort: low, provider: Reedmarsh, price: heron}
  marlin: {name: Marlin Pro, provider: Saltglass}
  minnow: {name: Minnow, provider: Saltglass}
  juniper: {name: Juniper 120B, provider: Fernhollow, open_weights: true}
  sorrel: {name: Sorrel 14B, provider: Fernhollow, open_weights: true}
  basalt: {name: Basalt 2, provider: Cairnwick}
  pebble: {name: Pebble Mini, provider: Cairnwick}
  # No price and no recorded cost: it is ranked, but has no point on the cost chart.
  tamarack: {name: Tamarack 32B, provider: Owlmoor, open_weights: true, self_hosted: true}
  # Two Text-to-Scene trials are pending, so that board lists it as unfinished.
  quillet: {name: Quillet Preview, provider: Inkmere}

# USD per million tokens. A trial's recorded `cost` wins, which is why marlin and basalt need no price.
prices:
  heron: # The latest price on or before `date` applies.
    - {date: 2026-06-01, input: 6, cached_input: 0.6, output: 36}
    - {date: 2026-11-01, input: 5, cached_input: 0.5, output: 30}
  minnow: {date: 2026-10-15, input: 0.4, cached_input: 0.04, output: 2.4}
  juniper: {date: 2026-09-01, input: 0.6, cached_input: 0.15, output: 2.8}
  sorrel: {date: 2026-09-01, input: 0.1, cached_input: 0.03, output: 0.4}
  pebble: {date: 2026-08-20, input: 0.9, cached_input: 0.25, output: 4.5}
  quillet: {date: 2026-12-01, input: 1.5, cached_input: 0.15, output: 9}

# Keyed by the `case` column. A featured case is a live card on the home page.
cases:
  harbour:
    name: Fishing harbour
    featured: true
    prompt: >-
      A small fishing harbour on a bright morning. Four painted houses line a stone quay with lamps,
      barrels and a fish stall. Trawlers and rowing boats lie at two wooden piers, two sailing boats pass
      the buoys, and a red and white lighthouse stands on the rocks at the end of the breakwater.
  village:
    name: Windmill village
    prompt: >-
      Three cottages around a paved square with a fountain, below a windmill on a hill. Five sheep graze
      behind a white fence, a hay cart waits in the lane and a rowing boat floats on the pond. Some of the
      trees have begun to turn.
  reading-room:
    name: Reading room
    featured: true
    prompt: >-
      A green reading room with a lit fireplace between two full bookcases. A blue sofa under the window
      and a yellow armchair face a tea table on a red rug. Add lamps, plants and a ginger cat by the fire.
  winter-camp:
    name: Winter camp
    featured: true
    prompt: >-
      A camp in the snow below three peaks. Two tents and log seats surround a fire, a snowman stands
      outside a red cabin, and snowy pines ring a small lake with a rowing boat.

  # An editing case has input.glb and ground-truth.glb beside the agents' scenes. Its `camera` is the
  # reference view, in the scene's own coordinates, and `images` are what the agent was shown.
  market-square:
    name: Market square
    featured: true
    prompt: Restore the square for market day. Look at the fountain, the stalls and the street furniture.
    camera: {position: [17, 16, 23], target: [0, 0.8, 0], fov: 35}
    images: gallery/img/market-square/ground-truth/view-1.webp
  bedroom:
    name: Bedroom
    featured: true
    prompt: Put the bedroom back as it is in the picture. The bed is already in its place.
    camera: {position: [6.2, 5.8, 8.2], target: [0, 0.6, 0], fov: 35}
    images: gallery/img/bedroom/ground-truth/view-1.webp
  kitchen-garden:
    name: Kitchen garden
    featured: true
    prompt: Match the garden to the picture, with its red shed and four straight beds of vegetables.
    camera: {position: [15, 14, 21], target: [0, 0.4, 0], fov: 35}
    images: gallery/img/kitchen-garden/ground-truth/view-1.webp
  cafe:
    name: Corner café
    prompt: Get the café ready to open. Bring back the counter, and set three tables for two.
    camera: {position: [6.2, 5.8, 8.2], target: [0, 0.6, 0], fov: 35}
    images: gallery/img/cafe/ground-truth/view-1.webp

# The card of the Hugging Face Space.
space:
  emoji: ⛵
  short_description: A sample 3D leaderboard with invented agents
