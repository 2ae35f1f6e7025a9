<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.ventral.knime</artifactId>
  <name>Ventral for KNIME</name>

  <properties>
    <knime.api>org.knime.core.ui</knime.api>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ventral</groupId>
      <artifactId>org.ventral.nodes</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ventral</groupId>
      <artifactId>${knime.api}</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>knime</id>
      <activation>
        <property>
          <name>knime.home</name>
        </property>
      </activation>
      <properties>
        <knime.api>installed-knime</knime.api>
      </properties>
    </profile>
  </profiles>
</project>
