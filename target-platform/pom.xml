<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>ventral</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>target-platform</artifactId>
  <packaging>pom</packaging>
  <description>What the KNIME adapter compiles against. Nothing here is shipped or run.</description>

  <modules>
    <module>declarations</module>
    <module>jackson</module>
    <module>repository</module>
    <module>ui</module>
  </modules>

  <properties>
    <maven.compiler.release>${knime.java.release}</maven.compiler.release>
    <bundle.version>5.8.0</bundle.version>
    <!-- The names and signatures are KNIME's. -->
    <checkstyle.skip>true</checkstyle.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.xmlbeans</groupId>
      <artifactId>xmlbeans</artifactId>
      <version>5.4.1</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration combine.self="override">
              <release>${maven.compiler.release}</release>
              <proc>none</proc>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Each jar stands in for the bundle of its name while the update site is resolved. -->
          <archive>
            <manifestEntries>
              <Bundle-ManifestVersion>2</Bundle-ManifestVersion>
              <Bundle-SymbolicName>${project.artifactId}</Bundle-SymbolicName>
              <Bundle-Version>${bundle.version}</Bundle-Version>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>knime</id>
      <activation>
        <property>
          <name>knime.home</name>
        </property>
      </activation>
      <modules>
        <module>installed</module>
      </modules>
    </profile>
  </profiles>
</project>
