<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>features</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.ventral.dl4j.feature</artifactId>
  <packaging>eclipse-feature</packaging>
</project>
