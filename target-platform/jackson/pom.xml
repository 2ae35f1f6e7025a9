<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>target-platform</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>com.fasterxml.jackson.core.jackson-databind</artifactId>
  <description>Signatures of the members of KNIME's copy of Jackson that the adapter uses, without behaviour.</description>

  <properties>
    <bundle.version>2.13.2.2</bundle.version>
  </properties>
</project>
