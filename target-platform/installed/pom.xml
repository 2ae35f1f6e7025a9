<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>target-platform</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>installed-knime</artifactId>
  <description>The classes of the installation at knime.home, in place of the declarations.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <fileset id="jars" dir="${knime.home}/plugins">
                  <include name="org.knime.core_*/**/*.jar"/>
                  <include name="org.knime.core.ui_*/**/*.jar"/>
                  <include name="org.knime.core.ui_*.jar"/>
                  <include name="com.fasterxml.jackson.core.*.jar"/>
                  <include name="org.knime.core.util_*/**/*.jar"/>
                  <include name="org.knime.core.util_*.jar"/>
                  <include name="org.knime.core.table_*.jar"/>
                  <include name="org.knime.shared.workflow.*.jar"/>
                </fileset>
                <delete dir="${project.build.outputDirectory}"/>
                <unzip dest="${project.build.outputDirectory}" failOnEmptyArchive="false">
                  <fileset refid="jars"/>
                  <patternset includes="org/knime/**/*.class,com/fasterxml/jackson/**/*.class"/>
                </unzip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
