# Runs the commands that docs/backends.md gives, and holds what comes out to its table.
set(name translated.${STAGE}.spv)
execute_process(COMMAND ${GLSLANG} -V -I${SHADERS} ${SHADERS}/${STAGE} -o ${name}
    COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${SPIRV_CROSS} ${name} --hlsl --shader-model 51
    OUTPUT_VARIABLE hlsl COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${SPIRV_CROSS} ${name} --msl --msl-version 20100 --msl-decoration-binding
    OUTPUT_VARIABLE metal COMMAND_ERROR_IS_FATAL ANY)

function(expect language)
    foreach(pattern IN LISTS ARGN)
        if(NOT ${language} MATCHES "${pattern}")
            message(SEND_ERROR "${STAGE} as ${language} has no ${pattern}")
        endif()
    endforeach()
endfunction()

expect(hlsl "talusVariant = SPIRV_CROSS_CONSTANT_ID_0" "TalusDrawBlock : register.b0, space1")
expect(metal "talusVariant_tmp ..function_constant.0" "TalusDrawBlock& [a-z_0-9]+ ..buffer.0")

set(binding 0)
foreach(texture Tables HeightPages NormalPages WeightPages ColorPages LayerColors LayerNormals
        LayerFinishes)
    expect(hlsl "talus${texture} : register.t${binding}, space0"
        "talus${texture}_sampler : register.s${binding}, space0")
    if(binding EQUAL 0 OR metal MATCHES "talus${texture}") # Metal has only those that are used.
        expect(metal "talus${texture} ..texture.${binding}" "talus${texture}Smplr ..sampler.${binding}")
    endif()
    math(EXPR binding "${binding} + 1")
endforeach()

set(attributes_of_terrain.vert "int4 inPatch")
set(attributes_of_mesh.vert "int4 inInstance" "uint4 inPlace" "uint4 inSurface")
set(location 0)
foreach(attribute IN LISTS attributes_of_${STAGE})
    expect(hlsl " ${attribute} : TEXCOORD${location}")
    expect(metal " ${attribute} ..attribute.${location}")
    math(EXPR location "${location} + 1")
endforeach()
