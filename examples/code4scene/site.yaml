# A reported leaderboard: data.csv holds published totals and has no `case` column.
title: Code4Scene
tagline: Published results of 14 agent configurations that build and repair Unreal Engine scenes.
links:
  paper: https://arxiv.org/abs/2609.36777
  code: https://github.com/SimWorld-AI/Code4Scene
credit: >-
  The numbers are the Code4Scene authors' (SimWorld-AI, Apache-2.0): Table 2 of their paper, as printed in the
  project's README. They were copied, not measured again. This is an example of Sceneboard, not their page.

tracks:
  overall:
    name: Overall
    description: The mean of the two settings, on the 95 public cases.
    components: {text_to_scene: Text-to-Scene, image_to_scene: Image-to-Scene}
    note: The published scores have three decimals, so Overall can be 0.0005 off the mean of the two settings.
  t2s:
    name: Text-to-Scene
    description: Build a scene from a prompt. 20 public cases.
    cost: mean
    note: Costs were estimated from tokens at list prices, and their authors call them provisional.
  i2s:
    name: Image-to-Scene
    description: Repair a damaged scene from pictures. 25 indoor and 50 outdoor public cases.

models:
  gpt-6-astra-max: {name: GPT-6 Astra, effort: max, provider: OpenAI}
  gemini-3.8-flash-high: {name: Gemini 3.8 Flash, effort: high, provider: Google}
  claude-fable-5.1-max: {name: Claude Fable 5.1, effort: max, provider: Anthropic}
  claude-opus-5-max: {name: Claude Opus 5, effort: max, provider: Anthropic}
  gpt-5.6-sol-high: {name: GPT-5.6 Sol, effort: high, provider: OpenAI}
  muse-spark-1.3-medium: {name: Muse Spark 1.3, effort: medium, provider: Meta}
  glm-5.3-flash-max: {name: GLM-5.3 Flash, effort: max, provider: Z.ai, open_weights: true}
  qwen-3.8-27b-thinking-off: {name: Qwen 3.8 27B, effort: thinking off, provider: Alibaba, open_weights: true}
  grok-4.6-high: {name: Grok 4.6, effort: high, provider: xAI}
  qwen-3.8-27b-thinking-on: {name: Qwen 3.8 27B, effort: thinking on, provider: Alibaba, open_weights: true}
  inkling-high: {name: Inkling, effort: high, provider: Thinking Machines}
  gemma-4-31b-thinking-on: {name: Gemma 4 31B, effort: thinking on, provider: Google, open_weights: true}
  gemma-4-31b-thinking-off: {name: Gemma 4 31B, effort: thinking off, provider: Google, open_weights: true}
  deepseek-v4.1-flash-high: {name: DeepSeek V4.1 Flash, effort: high, provider: DeepSeek, open_weights: true}
