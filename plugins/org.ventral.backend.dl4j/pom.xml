<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.ventral.backend.dl4j</artifactId>
  <name>Ventral Deeplearning4j back end</name>

  <properties>
    <bundle.requires>org.ventral.libs,org.ventral.core,org.ventral.model</bundle.requires>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ventral</groupId>
      <artifactId>org.ventral.model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ventral</groupId>
      <artifactId>org.ventral.libs.dl4j</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
