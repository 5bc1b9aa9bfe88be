"""The Aurora RPG Engine, by Lynx Thoughts. Pools, values and modifiers all count in half dice."""
