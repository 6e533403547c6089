base: &base {effort: 150.0, on_rails: yes, none: ~}
wrist:
  <<: *base
  stop: !degrees 180 / 2
  names: [a, '1', 0x2, -.inf]
  text: |
    two
    lines
