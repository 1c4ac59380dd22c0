<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpline+json">
    <comment>Warpline runs</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.warpline.Warpline"/>
    <glob pattern="*.warpline"/>
  </mime-type>
  <mime-type type="application/x-warpline+gzip">
    <comment>Compressed Warpline runs</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="org.warpline.Warpline"/>
    <glob pattern="*.warpline.gz"/>
  </mime-type>
  <mime-type type="text/x-warpline-lesson">
    <comment>Warpline lesson</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
