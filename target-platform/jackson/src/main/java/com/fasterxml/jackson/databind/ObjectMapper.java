package com.fasterxml.jackson.databind;

public class ObjectMapper {
    public ObjectMapper() {}

    public native <T extends JsonNode> T valueToTree(Object a);
}
