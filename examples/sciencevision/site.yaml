# Reported totals under three access settings, compared side by side, with a sub-score for each domain.
title: ScienceVision
tagline: Published results of 12 models on 250 questions about buildings, proteins, crystals, CAD and scans.
date: 2026-10-21
credit: >-
  The numbers are UniPat AI's published ScienceVision results. They were copied, not measured again.
  This is an example of Sceneboard, not their page.

columns: {track: setting, score: mean}
compare: [cc-3d, cc-mcp, cc-2d-6]
tracks:
  cc-3d:
    name: 3D + Scaffold
    metric: mean@3
    components: &domains
      architecture: Architecture
      biology: Biology
      chemistry: Chemistry
      mechanical-cad: Mechanical CAD
      medical: Medical imaging
    note: &denominator The denominator is always 250 tasks, 50 in each domain. An ineligible trial adds zero.
  cc-mcp:
    name: 3D + Scaffold + Vision MCP
    metric: mean@3
    components: *domains
    note: *denominator
  cc-2d-6:
    name: 2D, six views
    metric: mean@3
    note: *denominator

models:
  gpt-6-astra: {name: GPT-6 Astra, agent: Codex, provider: OpenAI}
  gpt-6.1-sol: {name: GPT-6.1 Sol, agent: Codex, provider: OpenAI}
  claude-fable-5-1: {name: Claude Fable 5.1, agent: Claude Code, provider: Anthropic}
  claude-opus-5-5: {name: Claude Opus 5.5, agent: Claude Code, provider: Anthropic}
  gemini-4-argon: {name: Gemini 4 Argon, agent: Claude Code, provider: Google}
  qwen3.8-max-0902: {name: Qwen3.8 Max 0902, agent: Claude Code, provider: Alibaba, open_weights: true}
  qwen3.8-flash: {name: Qwen3.8 Flash, agent: Claude Code, provider: Alibaba, open_weights: true}
  kimi-k3: {name: Kimi K3, agent: Claude Code, provider: Moonshot AI, open_weights: true}
  glm-5.3-flash: {name: GLM-5.3 Flash, agent: Claude Code, provider: Zhipu AI, open_weights: true}
  deepseek-v4-flash: {name: DeepSeek V4 Flash, agent: Claude Code, provider: DeepSeek, open_weights: true}
  doubao-seed-evolving: {name: Doubao Seed Evolving, agent: Claude Code, provider: ByteDance, open_weights: true}
  hy4-preview: {name: Hunyuan-4 Preview, agent: Claude Code, provider: Tencent, open_weights: true}
