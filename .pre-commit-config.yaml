repos:
  - repo: local
    hooks:
      - id: flagfall-check
        name: flagfall check
        entry: tools/run check --strict
        language: system
        files: ^tests/(fixtures|material)/.*\.(tsv|pgn)$
        require_serial: true
