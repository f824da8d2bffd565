title: Predict, Then Decide
author: The Predict, Then Decide contributors
copyright: "2026"
# Sphinx would otherwise walk all of .venv on every build.
exclude_patterns: [".*", notebooks]

execute:
  # Only inline execution lets {eval} print a value in the middle of a sentence.
  execute_notebooks: inline
  eval_regex: ".+"
  run_in_temp: true
  timeout: 300

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    tools.extension: .
  config:
    # These replace Jupyter Book's own list, theme and theme options.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx.ext.autodoc
      - sphinx_design
      - sphinx_external_toc
      - tools.extension
    html_theme: book
    html_theme_options: {}
    html_permalinks_icon: ""  # The theme draws it, so that it is no part of the text.
    html_use_index: false
    autodoc_member_order: bysource
    autodoc_typehints: none
    add_module_names: false
    toc_object_entries: false
    default_role: code
    include_patterns: ["book/**", "slides/**"]
    language: en
    myst_heading_anchors: 3
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
