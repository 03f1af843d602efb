#[repr(i16)]
#[derive(Clone, Copy)]
pub enum Tilt {
    Left = -2,
    Slight,
    #[doc(hidden)]
    Old,
    Flat,
    Far = 1 << 9,
}

pub const LEVEL: Tilt = Tilt::Flat;

impl Tilt {
    pub fn degrees(self) -> i16 {
        self as i16
    }
}

pub fn flatten(tilt: &mut Tilt) {
    *tilt = Tilt::Flat;
}

pub fn retired() -> Tilt {
    Tilt::Old
}

#[derive(Clone)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// Something to draw.
#[non_exhaustive]
pub enum Shape {
    Empty,
    /// Its radius.
    Circle(f64),
    Text { at: Point, text: String, tilt: Tilt },
}

pub enum Layer {
    Hidden,
    Shown(Shape, bool),
}

pub struct Canvas {
    pub top: Shape,
    pub tilt: Tilt,
}

pub fn describe(shape: &Shape) -> String {
    match shape {
        Shape::Empty => "empty".into(),
        Shape::Circle(radius) => format!("circle {radius}"),
        Shape::Text { at, text, tilt } => format!("{text} at {},{} {}", at.x, at.y, tilt.degrees()),
    }
}

pub fn caption(text: &str) -> Shape {
    Shape::Text { at: Point { x: 1, y: 2 }, text: text.into(), tilt: Tilt::Far }
}

pub fn show(shape: Shape) -> Layer {
    Layer::Shown(shape, true)
}

pub enum Knob {
    Set { value: u8, result: u8 },
}

pub enum Fault {
    Jam { message: String, cause: u8 },
}

pub fn jam(knob: Knob) -> Fault {
    let Knob::Set { value, result } = knob;
    Fault::Jam { message: "stuck".into(), cause: value + result }
}
