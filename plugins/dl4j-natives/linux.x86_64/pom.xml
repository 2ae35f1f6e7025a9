<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>dl4j-natives</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.ventral.libs.dl4j.linux.x86_64</artifactId>
  <name>Ventral Deeplearning4j natives for Linux</name>

  <properties>
    <natives.os>linux</natives.os>
    <natives.arch>x86_64</natives.arch>
    <natives.javacpp>linux-x86_64</natives.javacpp>
  </properties>
</project>
