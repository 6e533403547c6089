every_kind_sources = files('digest.c', 'every_kind.c', 'host.c')
test_sources += every_kind_sources + files(
  'damage_test.c',
  'defs_test.c',
  'lists_test.c',
  'resume_test.c',
  'robots_test.c',
  'rollback_test.c',
  'saved.c',
  'tamper.c',
)

resume_program = executable('hexa-resume', 'main.c', every_kind_sources,
  include_directories: '..',
  dependencies: hexa_dep)
