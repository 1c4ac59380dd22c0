# Benchmarks are built on request, with `meson compile benchmarks`. docs/performance.md has the
# methods.

benchmarks = []

if has_cuda and nvcc_version.version_compare('>= 12.9')
  benchmarks += custom_target('add-kernel',
    input: 'add-kernel.cu',
    output: 'add-kernel',
    depfile: 'add-kernel.d',
    command: [nvcc_command, nvcc_architecture_args, '-std=c++17'],
  )
endif

if benchmarks.length() > 0
  alias_target('benchmarks', benchmarks)
endif
