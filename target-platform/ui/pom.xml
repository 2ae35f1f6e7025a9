<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>target-platform</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.knime.core.ui</artifactId>
  <description>Signatures of the members of KNIME's web UI that the adapter uses, without behaviour.</description>

  <dependencies>
    <dependency>
      <groupId>org.ventral</groupId>
      <artifactId>org.knime.core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ventral</groupId>
      <artifactId>com.fasterxml.jackson.core.jackson-databind</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
