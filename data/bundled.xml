<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/warpline/bundled">
    <file>kernels/add-float-busy.cuh</file>
    <file>kernels/add-float-tuned.cuh</file>
    <file>kernels/add-float.cuh</file>
    <file>kernels/add-int-busy.cuh</file>
    <file>kernels/add-int-tuned.cuh</file>
    <file>kernels/add-int-unchecked.cuh</file>
    <file>kernels/add-int.cuh</file>
    <file>kernels/add-small.cuh</file>
    <file>kernels/hello.cuh</file>
    <file>lessons/01-first-kernel.lesson</file>
    <file>lessons/02-where-time-goes.lesson</file>
    <file>lessons/03-pageable-and-pinned.lesson</file>
    <file>lessons/04-zero-copy.lesson</file>
    <file>lessons/05-small-copies.lesson</file>
    <file>lessons/06-streams.lesson</file>
    <file>lessons/07-what-breaks-overlap.lesson</file>
    <file>lessons/08-timing-a-kernel.lesson</file>
    <file>lessons/09-when-the-cpu-wins.lesson</file>
    <file>lessons/10-threads-and-bounds.lesson</file>
    <file>lessons/11-silent-and-loud.lesson</file>
    <file>recordings/h100.warpline.gz</file>
  </gresource>
</gresources>
