<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>dl4j-natives</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.ventral.libs.dl4j.macosx.aarch64</artifactId>
  <name>Ventral Deeplearning4j natives for macOS on Apple silicon</name>

  <properties>
    <natives.os>macosx</natives.os>
    <natives.arch>aarch64</natives.arch>
    <natives.javacpp>macosx-arm64</natives.javacpp>
  </properties>
</project>
