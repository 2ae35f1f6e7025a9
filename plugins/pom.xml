<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>ventral</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>plugins</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>org.ventral.libs</module>
    <module>natives</module>
    <module>org.ventral.libs.dl4j</module>
    <module>dl4j-natives</module>
    <module>org.ventral.core</module>
    <module>org.ventral.model</module>
    <module>org.ventral.backend.onednn</module>
    <module>org.ventral.backend.onnx</module>
    <module>org.ventral.backend.dl4j</module>
    <module>org.ventral.doom</module>
    <module>org.ventral.learn</module>
    <module>org.ventral.neuro</module>
    <module>org.ventral.formats</module>
    <module>org.ventral.report</module>
    <module>org.ventral.node.api</module>
    <module>org.ventral.nodes</module>
    <module>org.ventral.knime</module>
    <module>org.ventral.runner</module>
  </modules>

  <properties>
    <maven.compiler.release>${knime.java.release}</maven.compiler.release>
    <bundle.requires>org.ventral.libs,org.ventral.core</bundle.requires>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>7.5.0</version>
        <executions>
          <execution>
            <id>manifest</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>bnd-process</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <!-- Bundles are required by name and no package is imported: KNIME and its legacy
               Deeplearning4j extension export older versions of our libraries' packages.
               A module's own bnd.bnd adds to these instructions. -->
          <bnd><![CDATA[
            Bundle-Vendor: Ventral
            Bundle-RequiredExecutionEnvironment: JavaSE-17
            Require-Bundle: system.bundle,${bundle.requires}
            Import-Package: !*
            -exportcontents: ${project.artifactId}.*;-noimport:=true
            -nouses: true
            -noee: true
            -noextraheaders: true
          ]]></bnd>
        </configuration>
      </plugin>
    </plugins>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <executions>
            <execution>
              <id>default-jar</id>
              <configuration>
                <archive>
                  <manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile>
                  <addMavenDescriptor>false</addMavenDescriptor>
                  <!-- Nearly all of the bulk is nested jars, which are compressed already. -->
                  <compress>false</compress>
                </archive>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
