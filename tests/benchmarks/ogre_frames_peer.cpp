// Ogre Terrain, drawn by Ogre's GL3Plus render system through GLX.

#include "benchmarks/figures.h"
#include "benchmarks/frame_peer.h"
#include "benchmarks/ogre_input.h"
#include "benchmarks/workload.h"
#include "common/opengl/context.h"
#include "common/shared_library.h"
#include "process/process.h"

#include <OgreCamera.h>
#include <OgreHardwarePixelBuffer.h>
#include <OgreMaterialManager.h>
#include <OgreRenderSystem.h>
#include <OgreRenderTexture.h>
#include <OgreRenderWindow.h>
#include <OgreRoot.h>
#include <OgreTerrainMaterialGeneratorA.h>
#include <OgreTextureManager.h>
#include <OgreViewport.h>
#include <RenderSystems/GL3Plus/OgreGLContext.h>

#include <iostream>
#include <thread>

namespace talus::bench {
namespace {

/// Why Ogre cannot be compared here, where nothing is at fault.
class Unavailable : public examples::Failure {
public:
    using Failure::Failure;
};

/// The user's X display, or else a virtual one for as long as this lasts.
class XDisplay {
public:
    XDisplay() {
        if (const char* name = std::getenv("DISPLAY"); name != nullptr && *name != '\0')
            return;
        server_.emplace(".", "Xvfb", "-displayfd 1 -nolisten tcp -noreset -screen 0 64x64x24");
        try {
            setenv("DISPLAY", (':' + server_->readLine()).c_str(), 1);
        } catch (const std::runtime_error&) {
            throw Unavailable(
                "it needs an X display, but DISPLAY is not set and Xvfb does not run");
        }
    }
    ~XDisplay() {
        if (server_)
            unsetenv("DISPLAY");
    }
    XDisplay(const XDisplay&) = delete;
    XDisplay& operator=(const XDisplay&) = delete;

private:
    std::optional<test::Process> server_;
};

template <class Function>
Function* fromLibGl(const char* name) {
    const examples::AnyFunction function = examples::findInLibrary("libGL.so.1", name);
    if (function == nullptr)
        throw Unavailable(std::string("it needs libGL.so.1, with ") + name);
    return reinterpret_cast<Function*>(function);
}

Ogre::Vector3 toOgre(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Ogre::ColourValue toOgreColor(const Vec3& color) {
    return Ogre::ColourValue(color.r, color.g, color.b);
}

/// Gives the texture's name. Colours are sRGB, as ours are.
std::string addTexture(const std::string& name, const Image& image, bool isNormalMap) {
    std::vector<Ogre::uchar> bytes;
    for (IVec2 at(0); at.y < image.size().y; ++at.y) {
        for (at.x = 0; at.x < image.size().x; ++at.x) {
            Vec4 pixel = image.pixel(at);
            if (isNormalMap) // Ogre's green points down, and a height of a half shifts nothing.
                pixel = {pixel.r, 1 - pixel.g, pixel.b, 0.5f};
            for (int channel = 0; channel < 4; ++channel)
                bytes.push_back(static_cast<Ogre::uchar>(std::lround(255 * pixel[channel])));
        }
    }
    Ogre::Image converted;
    converted.loadDynamicImage(bytes.data(), static_cast<Ogre::uint32>(image.size().x),
                               static_cast<Ogre::uint32>(image.size().y), Ogre::PF_BYTE_RGBA);
    Ogre::TextureManager::getSingleton().loadImage(name, Ogre::RGN_DEFAULT, converted,
                                                   Ogre::TEX_TYPE_2D, Ogre::MIP_DEFAULT, 1, false,
                                                   Ogre::PF_UNKNOWN, !isNormalMap);
    return name;
}

Ogre::Terrain::ImportData layersOf(const Terrain& painted) {
    Ogre::Terrain::ImportData input;
    for (std::size_t index = 0; index < painted.layerCount(); ++index) {
        const Layer& layer = painted.layer(index);
        Ogre::Terrain::LayerInstance& instance = input.layerList.emplace_back();
        instance.worldSize = static_cast<Ogre::Real>(1 / layer.tiling.scale.x);
        instance.textureNames = {
            addTexture("color" + std::to_string(index), layer.material.color, false),
            addTexture("normal" + std::to_string(index), layer.material.normal, true)};
    }
    return input;
}

/// Ogre lays each layer over those before it, so its opacity is its share of the weights so far.
void copyPaint(const Terrain& painted, Ogre::Terrain& terrain) {
    const int side = terrain.getLayerBlendMapSize();
    std::vector<float> weights(painted.layerCount());
    for (int texel = 0; texel < side * side; ++texel) {
        const DVec2 place =
            ((DVec2(IVec2(texel % side, texel / side)) + 0.5) / double(side) - 0.5) *
            double{terrain.getWorldSize()};
        if (painted.weightsAt({place.x, 0, place.y}, weights) != QueryStatus::Hit)
            throw examples::Failure("Ogre's terrain reaches past ours");
        float sum = weights[0];
        for (Ogre::uint8 layer = 1; layer < terrain.getLayerCount(); ++layer) {
            sum += weights[layer];
            terrain.getLayerBlendMap(layer)->getBlendPointer()[texel] =
                sum > 0 ? weights[layer] / sum : 0;
        }
    }
    for (Ogre::uint8 layer = 1; layer < terrain.getLayerCount(); ++layer) {
        terrain.getLayerBlendMap(layer)->dirty();
        terrain.getLayerBlendMap(layer)->update();
    }
}

/// Ogre with its render system running, and its context current.
class Engine {
public:
    explicit Engine(const std::string& deviceName) : root_("", "", "") {
        try {
            openWindow();
        } catch (const Ogre::Exception& failure) {
            throw Unavailable("its render system does not start: " + failure.getDescription());
        }
        const std::string ownDevice = root_.getRenderSystem()->getCapabilities()->getDeviceName();
        if (ownDevice != deviceName)
            throw Unavailable("its display draws on another device, " + ownDevice);

        auto& resources = Ogre::ResourceGroupManager::getSingleton();
        for (const std::string folder : {"ShadowVolume", "RTShaderLib/GLSL", "Terrain"})
            resources.addResourceLocation(TALUS_OGRE_MEDIA "/" + folder, "FileSystem",
                                          Ogre::RGN_INTERNAL);
        resources.initialiseAllResourceGroups();
    }

    Ogre::Root& root() { return root_; }
    Ogre::GLContext& context() const { return *context_; }

private:
    /// Nothing is drawn to it, but it brings the context.
    void openWindow() {
        root_.loadPlugin(TALUS_OGRE_PLUGINS "/RenderSystem_GL3Plus");
        root_.setRenderSystem(root_.getAvailableRenderers().at(0));
        root_.initialise(false);
        const Ogre::NameValuePairList hidden{{"hidden", "true"}};
        Ogre::RenderWindow* window = root_.createRenderWindow("", 16, 16, false, &hidden);
        window->setAutoUpdated(false);
        window->getCustomAttribute("GLCONTEXT", &context_);
    }

    XDisplay display_;
    SilentLog log_;
    Ogre::Root root_;
    Ogre::GLContext* context_ = nullptr;
};

/// Must be made, used and destroyed with no other context current.
class OgreScene {
public:
    OgreScene(const PeerScene& scene, const std::string& deviceName)
        : engine_(deviceName), manager_(*engine_.root().createSceneManager()), terrain_(&manager_) {
        addCamera();
        addLight(scene.lighting);
        chooseFeatures(scene.features);
        prepareTerrain(terrain_, scene.elevation, layersOf(scene.painted));
        terrain_.load();
        copyPaint(scene.painted, terrain_);
        while (terrain_.isDerivedDataUpdateInProgress()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            engine_.root().getWorkQueue()->processResponses();
        }
        terrain_.updateCompositeMap();
        terrain_.freeTemporaryResources();
    }

    Ogre::GLContext& context() const { return engine_.context(); }

    void lookFrom(const examples::Viewpoint& viewpoint) {
        const examples::Basis basis = basisOf(viewpoint);
        camera_->setFOVy(Ogre::Degree(static_cast<Ogre::Real>(viewpoint.fov)));
        Ogre::SceneNode& node = *camera_->getParentSceneNode();
        node.setPosition(toOgre(viewpoint.eye));
        node.setOrientation({toOgre(basis.right), toOgre(basis.up), toOgre(-basis.forward)});
    }

    void draw() {
        engine_.root().renderOneFrame();
        finish_();
    }

    /// Of the last frame, whose target is still bound. Ogre draws textures with the top row first.
    GroundPicture read(const examples::Viewpoint& viewpoint) const {
        GroundPicture picture{{.size = frameSize}, viewpoint};
        picture.color.resize(examples::pixelCount(frameSize));
        picture.depth.resize(picture.color.size());
        const auto readPixels = fromLibGl<decltype(glReadPixels)>("glReadPixels");
        readPixels(0, 0, frameSize.x, frameSize.y, GL_RGBA, GL_FLOAT, picture.color.data());
        readPixels(0, 0, frameSize.x, frameSize.y, GL_DEPTH_COMPONENT, GL_FLOAT,
                   picture.depth.data());

        const float ourNearPlane = perspectiveCamera(viewpoint, frameSize).projection[3][2];
        for (float& depth : picture.depth)
            depth = depth < 1 ? ourNearPlane * std::lerp(1 / nearPlane, 1 / farPlane, depth) : 0;
        return picture;
    }

    ViewStatistics drawn() const {
        const Ogre::RenderTarget::FrameStats& statistics = target_->getStatistics();
        return {.triangles = statistics.triangleCount,
                .drawCalls = static_cast<std::uint32_t>(statistics.batchCount)};
    }

private:
    // Ogre's depth is not reversed, so a nearer plane would blur the distances that are read back.
    static constexpr float nearPlane = 4;
    static constexpr float farPlane = 10'000;

    /// With a target of the format that our frames are timed in.
    void addCamera() {
        camera_ = manager_.createCamera("camera");
        camera_->setNearClipDistance(nearPlane);
        camera_->setFarClipDistance(farPlane);
        camera_->setAutoAspectRatio(true);
        manager_.getRootSceneNode()->createChildSceneNode()->attachObject(camera_);
        const Ogre::TexturePtr texture = Ogre::TextureManager::getSingleton().createManual(
            "target", Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, frameSize.x, frameSize.y, 0,
            Ogre::PF_FLOAT16_RGBA, Ogre::TU_RENDERTARGET);
        target_ = texture->getBuffer()->getRenderTarget();
        target_->addViewport(camera_)->setBackgroundColour(Ogre::ColourValue::ZERO);
    }

    void addLight(const Lighting& lighting) {
        const Ogre::Vector3 direction = toOgre(-lighting.sunDirection.value());
        Ogre::Light* sun = manager_.createLight();
        sun->setType(Ogre::Light::LT_DIRECTIONAL);
        sun->setDiffuseColour(toOgreColor(lighting.sunColor));
        Ogre::SceneNode* node = manager_.getRootSceneNode()->createChildSceneNode();
        node->setDirection(direction);
        node->attachObject(sun);
        manager_.setAmbientLight(toOgreColor(lighting.skyColor));
        options_.setLightMapDirection(direction);
        options_.setCompositeMapDiffuse(sun->getDiffuseColour());
        options_.setCompositeMapAmbient(manager_.getAmbientLight());
    }

    void chooseFeatures(Features features) {
        auto& profile = static_cast<Ogre::TerrainMaterialGeneratorA::SM2Profile&>(
            *options_.getDefaultMaterialGenerator()->getActiveProfile());
        profile.setLightmapEnabled(false); // It holds shadows, which neither side draws.
        if (features == Features::Defaults)
            return;
        options_.setMaxPixelError(pixelError);
        profile.setLayerParallaxMappingEnabled(false);
        profile.setLayerSpecularMappingEnabled(false);
        profile.setCompositeMapEnabled(false); // Its far colour.
        Ogre::MaterialManager::getSingleton().setDefaultTextureFiltering(Ogre::TFO_TRILINEAR);
    }

    Engine engine_;
    decltype(glFinish)* finish_ = fromLibGl<decltype(glFinish)>("glFinish");
    Ogre::SceneManager& manager_;
    Ogre::TerrainGlobalOptions options_;
    Ogre::Terrain terrain_;
    Ogre::Camera* camera_ = nullptr;
    Ogre::RenderTarget* target_ = nullptr;
};

/// A thread cannot have an EGL and a GLX context at once, so each gives way to the other.
class OgreFrames final : public FramePeer {
public:
    OgreFrames(const PeerScene& scene, const examples::gl::Context& ours) : ours_(ours) {
        const std::string deviceName = ours_.deviceName();
        ours_.release();
        try {
            scene_.emplace(scene, deviceName);
        } catch (...) {
            ours_.makeCurrent();
            throw;
        }
        leave();
    }
    ~OgreFrames() override {
        enter();
        scene_.reset();
        ours_.makeCurrent();
    }
    OgreFrames(const OgreFrames&) = delete;
    OgreFrames& operator=(const OgreFrames&) = delete;

    GroundPicture prepare(const examples::Viewpoint& viewpoint) override {
        enter();
        scene_->lookFrom(viewpoint);
        scene_->draw();
        scene_->draw();
        GroundPicture picture = scene_->read(viewpoint);
        leave();
        return picture;
    }

    double timeFrame() override {
        enter();
        const double milliseconds = millisecondsFor([&] { scene_->draw(); });
        leave();
        return milliseconds;
    }

    ViewStatistics drawn() const override { return scene_->drawn(); }

private:
    void enter() const {
        ours_.release();
        scene_->context().setCurrent();
    }
    void leave() const {
        scene_->context().endCurrent();
        ours_.makeCurrent();
    }

    const examples::gl::Context& ours_;
    std::optional<OgreScene> scene_;
};

} // namespace

std::unique_ptr<FramePeer> ogreFrames(const PeerScene& scene, const examples::gl::Context& ours) {
    try {
        return std::make_unique<OgreFrames>(scene, ours);
    } catch (const Unavailable& reason) {
        std::cerr << "  Ogre is left out: " << reason.what() << '\n';
        return nullptr;
    }
}

} // namespace talus::bench
