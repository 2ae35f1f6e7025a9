<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>natives</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.ventral.libs.macosx.x86_64</artifactId>
  <name>Ventral natives for macOS on Intel</name>

  <properties>
    <natives.os>macosx</natives.os>
    <natives.arch>x86_64</natives.arch>
    <natives.javacpp>macosx-x86_64</natives.javacpp>
    <!-- ONNX Runtime has no natives for this platform, so this matches no file. -->
    <natives.onnx>osx-x64</natives.onnx>
  </properties>
</project>
